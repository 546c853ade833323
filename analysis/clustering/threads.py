from scenarist.analysis.threads import in_threads  # noqa: F401  # TRANSITION
