"""What happens on a click. `register.py` has the Dash callbacks.

Import this package before Dash, which reads REACT_VERSION once: Mantine draws a blank page on
Dash's default React.
"""

import os
from contextlib import redirect_stdout

os.environ["REACT_VERSION"] = "19.2.4"
with redirect_stdout(None):  # Dash announces the version.
    import dash  # noqa: F401
