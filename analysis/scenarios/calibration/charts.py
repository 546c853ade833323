from scenarist.presentation.calibration.charts import band_chart  # noqa: F401  # TRANSITION
