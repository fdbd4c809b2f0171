"""Folders of standoff files. A document's files are held in a dict by suffix, as they stand."""

from collections.abc import Iterable, Mapping
from pathlib import Path

from ...errors import InputError
from ...events import Document
from ..files import check_characters, check_text, faults_in, is_paperwork, read_text, walk
from .reading import ANNOTATION_SUFFIXES, parse_document, parse_leniently

Paths = dict[str, Path]


def read_corpus(folder: Path) -> list[Document]:
    """Every document at any depth, with its file's stem as id. Raises on the first fault."""
    return [read_document(paths) for paths in list_corpus(folder).values()]


def find_faults(folder: Path) -> list[InputError]:
    return read_corpus_leniently(folder)[1]


def read_corpus_leniently(folder: Path) -> tuple[list[Document], list[InputError]]:
    """All that is sound in a folder, and every fault."""
    documents, faults = [], []
    for paths in list_corpus(folder).values():
        try:
            files = read_files(paths)
        except InputError as fault:
            faults.append(fault)
        else:
            document, found = parse_leniently(paths[".txt"].stem, files, paths)
            documents.append(document)
            faults += found
    return documents, faults


def list_corpus(folder: Path) -> dict[str, Paths]:
    """The paths of each document, by its path below the folder without a suffix."""
    if not folder.is_dir():
        raise InputError("this is not a folder" if folder.exists() else "no such folder", folder)
    groups = group_by_stem(walk(folder))
    if not groups:
        raise InputError("it holds no .txt, .a1, .a2 or .ann files", folder)
    return {stem.relative_to(folder).as_posix(): paths for stem, paths in groups.items()}


def group_by_stem(paths: Iterable[Path]) -> dict[Path, Paths]:
    groups: dict[Path, Paths] = {}
    for path in paths:
        if (suffix := path.suffix.lower()) == ".txt" or suffix in ANNOTATION_SUFFIXES:
            groups.setdefault(path.with_suffix(""), {})[suffix] = path
    return {
        stem: found for stem, found in groups.items() if len(found) > 1 or not is_paperwork(stem)
    }


def companions(path: Path) -> list[Path]:
    """The file, and the text and annotation files that share its stem."""
    suffixes = [".txt", *ANNOTATION_SUFFIXES]
    if path.suffix.lower() not in suffixes:
        return [path]
    beside = (path.with_suffix(case(suffix)) for suffix in suffixes for case in (str.upper, str))
    return [*filter(Path.is_file, beside), path]


def read_document(paths: Paths) -> Document:
    files = read_files(paths)
    return parse_document(paths[".txt"].stem, files, paths)


def read_files(paths: Paths) -> dict[str, str]:
    """The contents of one document's files, which `write_files` restores byte for byte."""
    if ".txt" not in paths:
        orphan = next(iter(paths.values()))
        raise InputError(f"its text, {orphan.stem}.txt, is missing", orphan)
    if ".ann" in paths and len(paths) > 2:
        problem = "the same text also has an .a1 or .a2; keep one kind of annotation"
        raise InputError(problem, paths[".ann"])
    files = {suffix: read_text(path) for suffix, path in paths.items()}
    with faults_in(paths[".txt"]):
        check_text(files[".txt"])
        check_characters(paths[".txt"].stem)
    return files


def write_files(folder: Path, stem: str, files: Mapping[str, str]) -> None:
    for suffix, content in files.items():
        (folder / (stem + suffix)).write_bytes(content.encode())
