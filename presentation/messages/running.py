"""What can go wrong in running a study: its paths, its output, its workers and the server."""

from scenarist.presentation.messages import Messages
from scenarist.presentation.wording import counted, listed


def _files_kept(kept: list[str], beside: list[str]) -> str:
    left = f"Your own or changed {listed(kept, 5)} {'were' if kept[1:] else 'was'} left as found."
    return f"{left} This run's results are in {listed(beside, 5)}." if beside else left


MESSAGES: Messages = {
    "batch_failed": "No run succeeded. {summary} gives each one's cause.",
    "port_refused": "Port {port} of {host} {fix}",
    "no_home": "Studies cannot be saved in {home}. Set SCENARIST_HOME to a folder.",
    "no_settings_files": "{path} holds no .toml settings files. Check the path.",
    "shared_results": "{path} would share its results' folder. Rename it.",
    "batch_running": "Another batch is writing to {out}. Wait, or use another --out.",
    "batch_unwritable": "{out} cannot be written: {reason}. Use another --out.",
    "summary_unwritable": "{summary} cannot be written: {reason}. Close it if it is open, and run"
    " the batch again: what is finished will be skipped.",
    "settings_replaced": "{path} would be replaced. Use another --out.",
    "cluster_lost": "The Dask cluster lost this work. Check its scheduler and workers, then try "
    "again.",
    "no_scheduler": "No Dask scheduler answers at {address}. Start it, or correct the address, "
    "which looks like tcp://host:8786.",
    "no_dask_workers": "The Dask scheduler at {address} has no workers. Start some.",
    "unshared_folder": "A Dask worker cannot see {folder}. Give every worker that folder, under "
    "the same path.",
    "other_version": "A Dask worker has another version of Scenarist or its libraries. Install "
    "the same one everywhere and restart the workers.",
    "bad_variable": "{variable} cannot be {value!r}. {rule}.",
    "header_needs_url": "SCENARIST_USER_HEADER needs SCENARIST_URL, the proxy's whole address, "
    "such as https://apps.example.gov/scenarist/.",
    "no_files": "No input files were given. Name them, or a settings file that does.",
    "no_path": "{path} does not exist. Check the path.",
    "unreadable": "{name} cannot be read: {reason}.",
    "out_is_file": "{out} is a file. Give --out a folder.",
    "out_unwritable": "{out} cannot be written: {reason}.",
    "files_kept": _files_kept,
    "files_outdated": "An earlier run's {names:list 5} stayed, having been changed or used as "
    "input. That is no part of these results.",
    "disk_full": "The disk is full: that of the results, or of the system's temporary folder. "
    "Free some space, then try again.",
    "out_locked": "{target} cannot be replaced: {reason}. Close it if it is open, or use another "
    "--out.",
    "settings_too_large": "{file} is over {megabytes} MB, so it is not settings.",
    "settings_unreadable": "{name} cannot be read: {reason}. Check the path.",
    "not_toml": "{file} is not TOML in UTF-8: {cause}. Correct it.",
    "other_kind": "it is for a {named} study, not for {kind}.",
    "not_paths": '{key} must be a list of paths, such as {key} = ["detectors.csv"].',
    "time_limit": "This work was stopped at the time limit of {minutes:g} minutes. Use less data,"
    " or raise SCENARIST_JOB_MINUTES.",
    "memory_limit": "This work was stopped at the memory limit of {allowed:.3g} GB. Use less "
    "data, or raise SCENARIST_JOB_MEMORY_GB.",
    "out_of_memory": "This work ran out of memory. Use less data, or a larger machine.",
    "needs_dask": 'A scheduler needs Dask. Add it with: pip install ".[dask]"',
    "example_size": "The example can have {stations} stations and {readings:,} readings (96 a "
    "station and day). Ask for fewer.",
    "queued": lambda ahead: (
        f"Waiting its turn behind {counted(ahead, 'other job')}"
        if ahead
        else "Waiting for a free worker"
    ),
    "cancelled": "You cancelled this work.",
    "fault": "Something went wrong ({cause:.80}). The server's log has more.",
    "worker_lost": "The process doing this work was stopped from outside, most likely because the"
    " machine ran out of memory. Try again, or use fewer dates or stations.",
    "backslash": "{file} is not TOML in UTF-8: {cause}. Write paths with / or in single quotes.",
}
