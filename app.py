"""The dashboard. Run it with `python app.py`, or give `app:server` to gunicorn."""

if __name__ == "__main__":
    import sys

    from scenarist.cli import main

    sys.argv.insert(1, "serve")
    main()
else:
    from scenarist.callbacks.dashboard import Dashboard

    app = Dashboard().app
    server = app.server
