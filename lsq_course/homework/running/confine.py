"""Shut the calling process in, for good, with two features of the Linux kernel.

Landlock lists the files it may open, and seccomp the system calls it may make. Both are
allow-lists, bind root as they bind anyone, and need no privilege to switch on.
"""

import ctypes
import errno
import os
import signal
import struct
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

PACKAGE = Path(__file__).resolve().parents[2]
ANSWERS = ["lessons", "homework/bank"]  # the parts of the package that hold solutions
SYSTEM = """/lib /lib64 /usr/lib /usr/lib64 /usr/share/fonts /usr/share/zoneinfo /etc/ld.so.cache
    /etc/localtime /dev/urandom""".split()  # noqa: SIM905

# From <linux/landlock.h>. The first thirteen rights are those that every version knows.
CREATE_RULESET, ADD_RULE, RESTRICT_SELF = 444, 445, 446
WRITE, READ, LIST, EVERY_RIGHT = 1 << 1, 1 << 2, 1 << 3, (1 << 13) - 1

# Absent on purpose: new sockets, processes and links, and changes to a file's owner, mode or times.
# The only sockets to send on are the connected pair by which asyncio wakes itself.
HARMLESS_CALLS = """read readv pread64 write writev pwrite64 lseek close dup dup2 dup3 pipe
    pipe2 stat lstat fstat newfstatat statx access faccessat faccessat2 readlink readlinkat
    getdents64 getcwd chdir mkdir mkdirat rmdir unlink unlinkat rename renameat renameat2
    ftruncate fsync fdatasync umask brk mmap munmap mremap mprotect madvise futex
    set_robust_list rseq membarrier rt_sigaction rt_sigprocmask rt_sigreturn sigaltstack
    restart_syscall alarm setitimer pause poll ppoll select pselect6 epoll_create1 epoll_ctl
    epoll_wait epoll_pwait sendto recvfrom nanosleep clock_nanosleep clock_gettime clock_getres
    gettimeofday time times getrusage getrandom getpid getppid gettid getuid geteuid getgid
    getegid uname sysinfo sched_getaffinity sched_yield exit exit_group""".split()  # noqa: SIM905

Condition = tuple[int, int, int]  # (which argument, a mask, what the masked argument must equal)
ALL_BITS = 2**64 - 1


def confine(scratch: Path, private: Sequence[Path]) -> None:
    """Leave this process able to compute, to read Python's libraries and to write in `scratch`."""
    if sys.platform != "linux":
        raise OSError("confinement needs Linux")
    die_with_parent()
    seccomp = ctypes.CDLL("libseccomp.so.2")
    _libc("prctl", 38, 1, 0, 0, 0)  # PR_SET_NO_NEW_PRIVS
    _restrict_files(scratch, private)
    _libc("capset", struct.pack("Ii", 0x20080522, 0), bytes(24))  # give up root's capabilities
    _restrict_calls(seccomp)


def die_with_parent() -> None:
    """Have the kernel end this process when its parent ends, however that happens."""
    _libc("prctl", 1, signal.SIGKILL, 0, 0, 0)  # PR_SET_PDEATHSIG


def _libc(function: str, *arguments: int | bytes | None) -> int:
    wide = [ctypes.c_long(each) if isinstance(each, int) else each for each in arguments]
    result: int = getattr(ctypes.CDLL(None, use_errno=True), function)(*wide)
    if result < 0:
        raise OSError(f"the kernel refused Landlock: {os.strerror(ctypes.get_errno())}")
    return result


def _readable(private: Sequence[Path]) -> Iterator[tuple[Path, int]]:
    """Python, its libraries and this package, less every copy of the answers and `private`."""
    libraries = [Path(prefix, "lib") for prefix in (sys.prefix, sys.base_prefix)]
    packages = [Path(path) for path in sys.path if path.endswith("-packages")]
    roots = {path.resolve() for path in (*map(Path, SYSTEM), *libraries, *packages, PACKAGE)}
    copies = [PACKAGE, *(folder / PACKAGE.name for folder in packages)]
    copies += [copy for folder in libraries for copy in folder.glob(f"python*/*/{PACKAGE.name}")]
    hidden = [copy / part for copy in copies for part in ANSWERS] + list(private)
    hidden = [path.resolve() for path in hidden if path.exists()]
    for root in roots:
        if root.exists():
            yield from _without(root, hidden)


def _without(path: Path, hidden: list[Path]) -> Iterator[tuple[Path, int]]:
    """Landlock can only allow, so to hide part of a folder, allow each of its other parts."""
    inside = [each for each in hidden if each.is_relative_to(path)]
    if not inside:
        yield path, READ | LIST if path.is_dir() else READ
    elif path not in inside:
        yield path, LIST  # `import` lists a folder before it opens anything there
        for part in path.iterdir():
            if not part.is_symlink():
                yield from _without(part, inside)


def _restrict_files(scratch: Path, private: Sequence[Path]) -> None:
    rules = _libc("syscall", CREATE_RULESET, struct.pack("Q", EVERY_RIGHT), 8, 0)
    writable = [(scratch, EVERY_RIGHT), (Path(os.devnull), READ | WRITE)]
    for path, rights in [*_readable(private), *writable]:
        handle = os.open(path, os.O_PATH)
        _libc("syscall", ADD_RULE, rules, 1, struct.pack("=Qi", rights, handle), 0)
        os.close(handle)
    _libc("syscall", RESTRICT_SELF, rules, 0)
    os.close(rules)


def _allowed_calls() -> Iterator[tuple[str, Condition | None]]:
    yield from ((name, None) for name in HARMLESS_CALLS)
    for name, flags in ("open", 1), ("openat", 2):  # a read-only open could still empty a file
        yield name, (flags, os.O_TRUNC, 0)
        yield name, (flags, os.O_ACCMODE, os.O_WRONLY)
        yield name, (flags, os.O_ACCMODE, os.O_RDWR)
    for name in "kill", "tgkill":  # signals to itself only
        yield name, (0, ALL_BITS, os.getpid())
    for command in 0, 1, 2, 3, 1030:  # F_DUPFD, F_GETFD, F_SETFD, F_GETFL, F_DUPFD_CLOEXEC
        yield "fcntl", (1, ALL_BITS, command)
    for request in 0x5450, 0x5451:  # FIONCLEX, FIOCLEX
        yield "ioctl", (1, ALL_BITS, request)
    yield "clone", (0, 0x10000, 0x10000)  # CLONE_THREAD: threads end with the process
    yield "prlimit64", (2, ALL_BITS, 0)  # read a limit, never set one


def _restrict_calls(seccomp: ctypes.CDLL) -> None:
    allow, refuse, masked_equal = 0x7FFF0000, 0x50000, 7  # from <seccomp.h>
    seccomp.seccomp_init.restype = ctypes.c_void_p
    rules = ctypes.c_void_p(seccomp.seccomp_init(refuse | errno.EPERM))

    def add(action: int, name: str, condition: Condition | None) -> None:
        number = seccomp.seccomp_syscall_resolve_name(name.encode())
        test = condition and struct.pack("IIQQ", condition[0], masked_equal, *condition[1:])
        seccomp.seccomp_rule_add_array(rules, action, number, int(bool(test)), test)

    for name, condition in _allowed_calls():
        add(allow, name, condition)  # a call that this processor lacks stays refused
    add(refuse | errno.ENOSYS, "clone3", None)  # so that the C library falls back on `clone`
    if seccomp.seccomp_load(rules):
        raise OSError("the kernel refused the seccomp filter")
