"""A file with a password: decrypted in memory only, and encrypted again before it is written."""

from __future__ import annotations

from io import BytesIO

from officecli.base.errors import OfficeError, corrupt
from officecli.opc.source import FileSource

_MINI_STREAM = 4096


class EncryptedSource(FileSource):
    """Has the identity of the file on disk, and reads as the package inside it."""

    def __init__(self, path: str, password: str, plain: bytes | None = None) -> None:
        super().__init__(path)
        if plain is None:
            try:
                plain = decrypt(self.read(0, self.size), password)
            finally:
                self.release()
        self.password, self._data, self.size = password, plain, len(plain)


def decrypt(data: bytes, password: str) -> bytes:
    from msoffcrypto.exceptions import InvalidKeyError
    from msoffcrypto.format.ooxml import OOXMLFile

    try:
        file = OOXMLFile(BytesIO(data))
        file.load_key(password=password, verify_password=True)
        file.decrypt(out := BytesIO())
    except InvalidKeyError:
        raise OfficeError("encrypted_file", "The password is wrong.") from None
    except Exception as fault:  # the library raises many types on damaged input
        raise corrupt(f"The encrypted file cannot be read: {fault}.") from None
    return out.getvalue()


def encrypt(plain: bytes, password: str) -> bytes:
    """With Office's current scheme (agile, AES-256), whichever the file had before."""
    from msoffcrypto.format.ooxml import OOXMLFile

    if len(plain) < _MINI_STREAM:  # the library misplaces so small a stream: add a ZIP comment
        plain = plain[:-2] + _MINI_STREAM.to_bytes(2, "little") + b" " * _MINI_STREAM
    OOXMLFile(BytesIO(plain)).encrypt(password, out := BytesIO())
    if decrypt(out.getvalue(), password) != plain:
        raise OfficeError("io_error", "Encrypting the file failed its check; nothing was written.")
    return out.getvalue()
