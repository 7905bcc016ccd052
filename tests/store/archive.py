from ishido_link.store.folders import latest_first
from ishido_link.store.records import archive_folder


def archived_paths():
    return latest_first(archive_folder())
