"""Opening, joining and finishing link games between real processes."""

from tests.processes import CODE


def open_table(start, *flags, **options):
    host = start(
        "host", "--bind", "127.0.0.1", "--port", 0, "--code", CODE, "--name", "host", *flags, **options
    )
    return host, host.expect("listening")["port"]


def join(start, port, *flags, **options):
    return start("join", f"{CODE}@127.0.0.1:{port}", "--name", "guest", *flags, **options)


def game_in(record):
    return {key: record[key] for key in ("players", "opening", "moves", "touchstone", "result", "deal")}


def assert_both_finish(*programs):
    assert [program.finish() for program in programs] == [0, 0]
    ours, theirs = (game_in(program.seen("end")[-1]["record"]) for program in programs)
    assert ours == theirs
    return ours
