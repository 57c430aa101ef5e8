"""What bot.c calls. Its top level runs once, when the interpreter is built, and costs a match nothing."""

import builtins
import gc
import os
import random
import sys
import time
from collections.abc import Callable
from typing import Any

Function = Callable[..., object]

FILE_NAME = "script"
MOST_FRAMES = 12
MOST_ENDS_OF_INPUT = 16

lines: list[str] = []


class NoTurnError(Exception):
    def __str__(self) -> str:
        return "the script has no function `turn`\n  help: define `def turn(view):`, and return the action"


class Piece:
    """In the Frequency contest's form, a piece is known by identity, and its player by `__name__`."""

    def __init__(self, name: str) -> None:
        self.__name__ = name

    def __repr__(self) -> str:
        return f"<piece of {self.__name__}>"


def run(source: bytes) -> dict[str, Any]:
    """Runs the script's top level as `__main__`, and returns its globals."""
    lines.extend(source.decode(errors="replace").split("\n"))
    random.seed()
    script = vars(sys.modules["__main__"])
    script["__file__"] = FILE_NAME
    exec(compile(source, FILE_NAME, "exec", dont_inherit=True), script)
    return script


def load(source: bytes, is_frequency: bool) -> tuple[Function, Function | None, bool]:
    """Returns the function that plays, the one that finishes, and whether the first is in the contest's form."""
    script = run(source)
    entries = {name: value for name, value in script.items() if is_frequency and is_frequency_entry(value)}
    if callable(script.get("turn")) and "turn" not in entries:
        return script["turn"], script["finish"] if callable(script.get("finish")) else None, False
    if not entries:
        raise NoTurnError
    return entries.get("bot") or entries.popitem()[1], None, True


def is_frequency_entry(value: Any) -> bool:
    if not isinstance(value, type(load)) or value.__code__.co_filename != FILE_NAME:
        return False
    return value.__code__.co_argcount - len(value.__defaults__ or ()) <= 3 <= value.__code__.co_argcount


def exit_after_repeated_end_of_input() -> None:
    """Contest programs often catch every exception and read again, which after the match would go on for ever."""
    raw = sys.stdin.buffer.raw  # type: ignore[union-attr]
    read_into, ends_seen = raw.readinto, 0

    def counting(buffer: memoryview) -> int:
        nonlocal ends_seen
        count: int = read_into(buffer)
        ends_seen += count == 0
        if ends_seen > MOST_ENDS_OF_INPUT:
            os._exit(0)
        return count

    raw.readinto = counting


def run_program(source: bytes) -> int:
    """Runs a script that reads standard input, and returns its exit status."""
    exit_after_repeated_end_of_input()
    status = 0
    try:
        run(source)
    except EOFError:
        pass  # The match is over, which contest programs seldom expect.
    except SystemExit as ending:
        if isinstance(ending.code, str):
            print(ending.code, file=sys.stderr)
        status = ending.code if isinstance(ending.code, int) else int(ending.code is not None)
    except BaseException as error:
        print(traceback(error), file=sys.stderr)
        status = 1
    if "atexit" in sys.modules:
        sys.modules["atexit"]._run_exitfuncs()
    # This closes the files that it left open.
    vars(sys.modules["__main__"]).clear()
    return status


def quote(file: str | None, number: int | None, function: str = "") -> str:
    place = f'  File "{file}", line {number}{function and ", in "}{function}\n'
    is_quotable = file == FILE_NAME and 0 < (number or 0) <= len(lines)
    return place + f"    {lines[(number or 0) - 1].strip()[:120]}\n" if is_quotable else place


def traceback(error: BaseException) -> str:
    """The library's own would cost more than a short turn has."""
    if isinstance(error, NoTurnError):
        return str(error)
    calls = []
    call = error.__traceback__
    while call:
        calls.append(call)
        call = call.tb_next
    frames = [
        quote(code.co_filename, call.tb_lineno, code.co_name)
        for call in calls[-MOST_FRAMES:]
        if (code := call.tb_frame.f_code) not in (run.__code__, load.__code__, run_program.__code__)
    ]
    if len(calls) > MOST_FRAMES:
        frames.insert(0, f"  [{len(calls) - MOST_FRAMES} earlier calls]\n")
    message = text_of(str, error)
    if isinstance(error, SyntaxError):
        frames.append(quote(error.filename, error.lineno))
        message = error.msg
    name = type(error).__name__
    return f"Traceback (most recent call last):\n{''.join(frames)}{name}{message and ': '}{message[:1000]}"


def describe(value: object) -> str:
    return text_of(repr, value)[:80]


def text_of(show: Callable[[object], str], value: object) -> str:
    try:
        return show(value)
    except BaseException:
        return f"<{type(value).__name__}>"


for usual in "arena bisect collections copy functools heapq itertools json math re".split():
    __import__(usual)
# The first call makes a class for every kind of syntax.
compile("", FILE_NAME, "exec")
vars(builtins).update(exit=sys.exit, quit=sys.exit)
vars(time).update(process_time=time.perf_counter, process_time_ns=time.perf_counter_ns)
# A full collection would otherwise walk all this, and copy every page of it.
gc.collect()
gc.freeze()
