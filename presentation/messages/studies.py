"""What can go wrong with a saved study, its uploads and its downloads."""

from scenarist.presentation.messages import Messages

MESSAGES: Messages = {
    "archive_damaged": "{file} is damaged. Export the study again.",
    "in_file": "{file}: {cause}",
    "archive_too_large": "It has more or larger files than a study can hold.",
    "archive_foreign_files": "It has files that this kind of study does not take.",
    "archive_lacks": "It lacks all or part of {file}. Export the study again.",
    "archive_altered": "Its copy of {file} was altered. Export the study again.",
    "not_an_archive": "This is not a whole exported study (a .scenarist file). For data files, "
    "start a new study and drop them there.",
    "disk_full": "The disk that holds the studies is full. Everything saved so far is safe. Free "
    "some space, then try again.",
    "no_room": "The disk that holds the studies has no room for {megabytes:,.0f} MB more. Free "
    "some space, then try again.",
    "download_outdated": "The study has changed since this download was made. Ask for it again.",
    "download_empty": "There is nothing to put in this download yet.",
    "no_example": "There is no example for {kind}.",
    "unknown_kind": "There is no kind of study called {key!r}. Use {keys:list or}.",
    "unknown_download": "This kind of study has no download called {name!r}.",
    "unnamed_mapping": "Type a name for the mapping, then save it.",
    "mapping_name_taken": "{name} is a mapping for other columns. Choose a different name.",
    "result_lost": "A stored result was lost. Reload to work it out again.",
    "gone": "There is no such study. If it was deleted, the home page can restore it.",
    "conflict": "This study was changed in another tab or by {other}, so your change was not "
    "made. The page now shows the latest version.",
    "restored": "That study has been restored, so it was not erased.",
    "record_unreadable": "Its study.json cannot be read: {reason}.",
    "unnamed": "A study needs a name. Type one.",
    "newer_format": "This study was saved by a newer Scenarist, in format {found}; this one reads"
    " up to format {known}. Upgrade Scenarist to open it.",
    "record_damaged": "This study's study.json is damaged ({cause}). Restore it from a backup or "
    "an export.",
    "saved_settings": "This study's saved settings cannot be used. {cause}",
    "file_lost": "The stored copy of {file} is lost or cut short. Add it again.",
    "file_too_large": "It is over the limit of {gigabytes} GB a file. Split it.",
    "too_many_bytes": "More bytes arrived than the file has. Upload it again.",
    "cut_short": "{name} did not arrive whole. Upload it again.",
    "unknown_file_set": "This kind of study takes no files as {file_set!r}.",
    "too_many_files": "A study holds at most {most:,} files. Put them in a zip file.",
    "one_of_several": "{file} was not applied, as other settings came with it. Drop just one.",
    "settings_left_out": "These settings were not applied. {cause}",
    "no_settings": "{file} holds no settings, and was left out.",
    "not_an_upload": "That is not an upload. Reload the page and try again.",
}
