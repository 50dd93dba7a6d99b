"""The one folder that a server on stdio may use. No path leaves it."""

import os
from pathlib import Path, PurePath

from entropy_core.english import quote
from entropy_core.errors import invalid, require

from ..common.settings import Settings, real_path
from ..lists.new_files import check_output


class SharedFolder:
    def __init__(self, root: Path, settings: Settings) -> None:
        self.root = root
        self._issuers_own = str(settings.log_path()), str(settings.key_file())

    def _inside(self, name: str, argument: str) -> Path:
        """The refusal is the same whether or not such a file exists."""
        refusal = invalid(argument, f"{quote(name)} is outside the folder that Entropy may use, or is hidden.")
        written = self.root / name
        if "\0" in name or ".." in PurePath(name).parts or not written.is_relative_to(self.root):
            raise refusal
        path = real_path(written)
        if not path.is_relative_to(self.root) or any(
            part.startswith(".") for part in path.relative_to(self.root).parts
        ):
            raise refusal
        if str(path).casefold().startswith(tuple(map(str.casefold, self._issuers_own))):
            raise refusal
        return path

    def to_read(self, name: str, argument: str) -> str:
        path = self._inside(name, argument)
        require(os.path.isfile(path), argument, f"The folder {self.root} has no file {quote(name)}.")
        return str(path)

    def to_write(self, name: str, argument: str) -> Path:
        path = self._inside(name, argument)
        check_output(self.root / name, argument)  # a link counts as a file, even if it leads nowhere
        return path

    def name_of(self, path: Path) -> str:
        return path.relative_to(self.root).as_posix()
