"""How a table was clustered, and why it could not be."""

from scenarist.presentation.messages import Advised, Messages, sentences

MESSAGES: Messages = {
    "several": "{notes:each}",
    # The settings
    "unknown_method": "There is no method called {given!r:.40}. Use {offered:list 20 or}.",
    "k_range": "The number of clusters (k) must be from 2 to {most}, not {k}.",
    "k_order": "The fewest clusters ({fewest}) cannot exceed the most ({most}).",
    # The table
    "too_few_rows": "Clustering needs at least 2 {noun}s, and there are {n}.",
    "nothing_varies": "There is only 1 distinct {noun}: no column in use varies, so there is "
    "nothing to cluster. Add a column that does.",
    "too_large": "{rows:,} {noun}s by {columns:,} columns and categories is past the limit of "
    "{most_columns:,} columns or {most_cells:,} values. Leave some out.",
    "too_many_levels": "{name} has {n:,} different values, and a categorical column may have "
    "{most}. Leave it out, or group its values.",
    "constant": "Dropped as constant, with the same value for every {noun}: {names:list}.",
    "missing_numbers": "{n:# missing number} ({names:list 4}): Gower distances skip them, and the "
    "other methods use an estimate from the rest of the {noun}.",
    "blanks": "Blank categories ({names:list 4}): Gower distances skip them, and the other methods "
    "treat a blank as a category of its own.",
    "ticked": "Only one value besides blanks, so a blank is the other category: {names:list 4}.",
    # The number of clusters
    "only_distinct": "There are only {n:# distinct {noun}}.",
    "too_few_distinct": "There are only {n:# distinct {noun}}, so {k} clusters cannot be made. "
    "Ask for at most {n}.",
    "stops": "The comparison stops at k = {k}. {why}",
    "no_result": lambda k, why, used, **_: " ".join(
        [f"There is no result with {k} clusters, so {used} are used.", *sentences(why)]
    ),
    "cannot_split": "It cannot be split in {parts}: it has only {n:# distinct member}.",
    # Why a method is left out
    "needs_numbers": "It needs a numeric column, and there is none.",
    "needs_events": "Its first step parts the rows by events, such as incidents or rain. No column "
    "is marked as one, so it is K-means.",
    "is_kmeans": "With no categorical column it is K-means.",
    "coarsens": "It coarsens numbers to three bins, so it runs only when asked for.",
    "cannot_tell": "It cannot tell {k} kinds of {noun} apart in these columns.",
    "not_asked_for": "It is not among the methods to compare.",
    "not_run": "{method:title} was not run, so {used:title} is used. {why}",
    "unsuited": "{method:title} does not suit this table. {why}",
    "nothing_ran": Advised(
        "{reasons:each}", lambda k, **_: f"Choose another method{' or a lower k' * (k > 2)}."
    ),
    # How a method treated the table
    "numbers_only": "K-means uses the numeric columns only, but is scored on every column.",
    "pcamix_is_pca": "With no categorical column, PCAmix is PCA.",
    "bins_measures": "K-modes bins each measure into thirds: low, medium and high.",
    "bins_components": "K-modes bins the leading principal components into thirds: low, medium and "
    "high.",
    "kmodes_sample": "K-modes is fitted to {fitted:,} of the {distinct:,} distinct rows.",
    "paired_sample": "Linkages, K-medoids, silhouettes and connectivity need every pair of "
    "{noun}s, so they use a stratified sample of {paired:,} of the {rows:,} that keeps rare events "
    "and outliers. Every other {noun} joins its nearest medoid or sampled {noun}.",
    "search_sample": "K-means and its relatives try their starts on about {n:,} {noun}s, then "
    "refine the best on all of them.",
    "gap_sample": "The gap statistic uses a stratified sample of about {n} {noun}s.",
    "resample_size": "Each resample has {n:,} {noun}s.",
}
