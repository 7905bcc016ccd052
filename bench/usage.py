"""What a running process has used so far. Linux only."""

from pathlib import Path


def processor_s(pid: int) -> float:
    threads = Path(f"/proc/{pid}/task").iterdir()
    ticks = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:13]
    try:
        return sum(int((thread / "schedstat").read_text().split()[0]) for thread in threads) / 1e9
    except OSError:  # a kernel without scheduler statistics counts in hundredths
        return sum(map(int, ticks)) / 100


def resident_mb(pid: int) -> float:
    status = Path(f"/proc/{pid}/status").read_text()
    return int(status.partition("VmRSS:")[2].split()[0]) / 1024
