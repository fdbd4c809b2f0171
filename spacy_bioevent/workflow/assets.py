"""Fetches and unpacks the corpora that `project.yml` lists."""

import logging
import shutil
import tarfile
import zipfile
from pathlib import Path
from urllib.error import URLError
from urllib.request import urlretrieve

import srsly

from ..errors import InputError
from ..formats.files import written_whole

logger = logging.getLogger("spacy_bioevent")


def gather(project: Path, local: Path | None, folder: Path) -> None:
    """Unpack each asset into `folder`, under its name less its suffixes.

    An asset comes from `local` if that has a file or folder of the name, and else from its address.
    """
    for asset in srsly.read_yaml(project)["assets"]:
        source = project.parent / asset["dest"]
        name = source.name.split(".")[0]
        if local and (copies := sorted([*local.glob(name), *local.glob(f"{name}.*")])):
            source = copies[0]
        elif not source.exists():
            _download(asset["url"], source)
        logger.info("%s: %s", name, source)
        shutil.rmtree(folder / name, ignore_errors=True)
        _unpack(source, folder / name)


def _download(url: str, path: Path) -> None:
    try:
        with written_whole(path) as partial:
            urlretrieve(url, partial)
    except URLError as error:
        advice = "with no network, set BIOEVENT_ASSETS to a folder that holds the corpora"
        raise InputError(f"{url} could not be fetched ({error.reason}); {advice}", path) from None


def _unpack(source: Path, folder: Path) -> None:
    folder.mkdir(parents=True)
    if source.is_dir():
        for file in filter(Path.is_file, source.iterdir()):
            shutil.copyfile(file, folder / file.name)
    elif zipfile.is_zipfile(source):
        shutil.unpack_archive(source, folder, "zip")
    elif tarfile.is_tarfile(source):
        with tarfile.open(source) as archive:
            archive.extractall(folder, filter="data")
    else:
        shutil.copyfile(source, folder / source.name)
