"""What happens on a click. `register.py` has the Dash callbacks."""
