"""Runs a command, and writes its seconds, CPU seconds and peak gigabytes to a file.

It is a process of its own because a child's peak memory starts from its parent's.
"""

import os
import sys
import time

if __name__ == "__main__":
    report, *command = sys.argv[1:]
    start = time.perf_counter()
    _, status, usage = os.wait4(os.posix_spawnp(command[0], command, os.environ), 0)
    seconds, unit = time.perf_counter() - start, 1 if sys.platform == "darwin" else 1024
    with open(report, "w") as file:
        print(seconds, usage.ru_utime + usage.ru_stime, usage.ru_maxrss * unit / 1e9, file=file)
    sys.exit(os.waitstatus_to_exitcode(status))
