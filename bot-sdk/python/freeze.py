"""Usage: freeze.py LIB SDK. Writes library.c and library.bin: the modules that a script can import, as bytecode.

It runs on the barely built Python that engine.sh makes, which can import little.
"""

import marshal
import os
import sys

# Beside those that CPython always holds: `abc`, `codecs`, `io`, `os`, `stat`, and the ones written in C.
STANDARD = """
    __future__ _compat_pickle _py_abc _strptime _threading_local _weakrefset argparse ast base64 bisect calendar
    collections collections.abc contextlib contextvars copy copyreg csv dataclasses datetime decimal difflib dis
    encodings encodings.aliases encodings.ascii encodings.latin_1 encodings.raw_unicode_escape encodings.unicode_escape
    encodings.utf_8 encodings.utf_8_sig enum fileinput fnmatch fractions functools gettext graphlib hashlib heapq
    importlib importlib._abc inspect json json.decoder json.encoder json.scanner keyword linecache locale logging
    numbers opcode operator pathlib pickle pprint queue random re re._casefix re._compiler re._constants re._parser
    reprlib signal statistics string struct textwrap threading timeit token tokenize traceback types typing urllib
    urllib.parse warnings weakref
"""
OWN = "_prelude arena"


def compiled(folder: str, name: str) -> tuple[bytes, bool]:
    """A module's bytecode, and whether it is a package."""
    path = os.path.join(folder, *name.split("."))
    is_package = os.path.isdir(path)
    with open(f"{path}/__init__.py" if is_package else f"{path}.py", "rb") as file:
        code = compile(file.read(), f"<frozen {name}>", "exec", dont_inherit=True, optimize=2)
    return marshal.dumps(code), is_package


def main(library: str, sdk: str) -> None:
    modules = [(library, name) for name in STANDARD.split()] + [(sdk, name) for name in OWN.split()]
    with open("library.bin", "wb") as blob, open("library.c", "w", encoding="utf-8") as table:
        table.write('#include <Python.h>\nstatic const unsigned char CODE[] = {\n#embed "library.bin"\n};\n')
        table.write("const struct _frozen LIBRARY[] = {\n")
        for folder, name in modules:
            code, is_package = compiled(folder, name)
            table.write(f'    {{"{name}", CODE + {blob.tell()}, {len(code)}, {int(is_package)}}},\n')
            blob.write(code)
        table.write("    {},\n};\n")


if __name__ == "__main__":
    main(*sys.argv[1:])
