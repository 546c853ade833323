"""One typed function for each study. Its keywords are the flags of the command that calls it."""
