from scenarist.presentation.readings.report import quality_section as quality_section  # TRANSITION
