//! The system calls that a confined program may make.
//!
//! Any other fails as if the kernel lacked it, which makes libraries fall back on an older one. So
//! there is no `socket`, no change of a file's mode, owner or times, and no leaving the process group.

use std::collections::BTreeMap;

use libc::*;
use seccompiler::SeccompCmpOp::{self, Eq, MaskedEq, Ne};
use seccompiler::{
    BackendError, BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCondition, SeccompFilter,
    SeccompRule, sock_filter,
};

#[rustfmt::skip]
const ALLOWED: &[c_long] = &[
    // Open files.
    SYS_read, SYS_write, SYS_readv, SYS_writev, SYS_pread64, SYS_pwrite64, SYS_preadv, SYS_pwritev,
    SYS_lseek, SYS_close, SYS_close_range, SYS_dup, SYS_dup3, SYS_fstat, SYS_fstatfs, SYS_ftruncate,
    SYS_fsync, SYS_fdatasync, SYS_flock, SYS_getdents64, SYS_copy_file_range, SYS_splice,
    // Paths, where Landlock decides on all but looking at a file's size and dates.
    SYS_newfstatat, SYS_statx, SYS_statfs, SYS_faccessat, SYS_faccessat2, SYS_readlinkat, SYS_getcwd,
    SYS_chdir, SYS_fchdir, SYS_mkdirat, SYS_unlinkat, SYS_renameat2, SYS_linkat, SYS_umask,
    // Memory.
    SYS_brk, SYS_mmap, SYS_munmap, SYS_mremap, SYS_mprotect, SYS_madvise, SYS_mincore, SYS_msync,
    SYS_membarrier,
    // Its own threads and children.
    SYS_execve, SYS_exit, SYS_exit_group, SYS_wait4, SYS_waitid, SYS_futex, SYS_set_tid_address,
    SYS_set_robust_list, SYS_rseq, SYS_prctl, SYS_sched_yield,
    // Pipes between those, and waiting.
    SYS_pipe2, SYS_eventfd2, SYS_sendto, SYS_recvfrom, SYS_sendmsg, SYS_recvmsg, SYS_shutdown,
    SYS_getsockname, SYS_getsockopt, SYS_ppoll, SYS_pselect6, SYS_epoll_create1, SYS_epoll_ctl,
    SYS_epoll_pwait, SYS_nanosleep, SYS_clock_nanosleep, SYS_restart_syscall,
    // Its own signals and timers.
    SYS_rt_sigaction, SYS_rt_sigprocmask, SYS_rt_sigreturn, SYS_rt_sigsuspend, SYS_rt_sigpending,
    SYS_rt_sigtimedwait, SYS_sigaltstack, SYS_getitimer, SYS_setitimer, SYS_timer_create,
    SYS_timer_settime, SYS_timer_delete, SYS_timerfd_create, SYS_timerfd_settime,
    // Questions.
    SYS_clock_gettime, SYS_clock_getres, SYS_gettimeofday, SYS_times, SYS_getrusage, SYS_getrandom,
    SYS_getpid, SYS_getppid, SYS_gettid, SYS_getpgid, SYS_getsid, SYS_getuid, SYS_geteuid, SYS_getgid,
    SYS_getegid, SYS_getresuid, SYS_getresgid, SYS_getgroups, SYS_capget, SYS_getpriority, SYS_getcpu,
    SYS_uname, SYS_sysinfo, SYS_sched_getaffinity, SYS_sched_getparam, SYS_sched_getscheduler,
    SYS_sched_get_priority_min, SYS_sched_get_priority_max,
];

/// The older twins of some of those, which not every processor has.
#[cfg(target_arch = "x86_64")]
#[rustfmt::skip]
const OLDER: &[c_long] = &[
    SYS_access, SYS_alarm, SYS_arch_prctl, SYS_creat, SYS_dup2, SYS_epoll_create, SYS_epoll_wait,
    SYS_fork, SYS_getdents, SYS_getpgrp, SYS_getrlimit, SYS_link, SYS_lstat, SYS_mkdir, SYS_pause,
    SYS_pipe, SYS_poll, SYS_readlink, SYS_rename, SYS_renameat, SYS_rmdir, SYS_select, SYS_sendfile,
    SYS_setrlimit, SYS_stat, SYS_time, SYS_unlink, SYS_vfork,
];
#[cfg(target_arch = "aarch64")]
const OLDER: &[c_long] = &[SYS_renameat];

type Rules = Result<Vec<SeccompRule>, BackendError>;

fn condition(
    argument: u8,
    test: SeccompCmpOp,
    value: c_int,
) -> Result<SeccompCondition, BackendError> {
    SeccompCondition::new(argument, SeccompCmpArgLen::Dword, test, value as u64)
}

/// The call is allowed if its `argument` passes the `test` against any of the `values`.
fn any_of(argument: u8, test: SeccompCmpOp, values: &[c_int]) -> Rules {
    values
        .iter()
        .map(|&value| SeccompRule::new(vec![condition(argument, test.clone(), value)?]))
        .collect()
}

fn bits(mask: c_int) -> SeccompCmpOp {
    MaskedEq(mask as u64)
}

/// Before Linux 6.2, Landlock lets a file that is opened for reading be truncated.
fn opening(flags: u8) -> Rules {
    let mut rules = any_of(flags, bits(O_TRUNC), &[0])?;
    rules.extend(any_of(flags, bits(O_ACCMODE), &[O_WRONLY, O_RDWR])?);
    Ok(rules)
}

/// The kernel takes a microsecond to load an instruction, on every run, and seccompiler would spend
/// five on each of these calls. Here each has one, which jumps to a shared verdict.
fn with_allowed_calls(mut program: BpfProgram) -> BpfProgram {
    const _: () = assert!(ALLOWED.len() + OLDER.len() <= u8::MAX as usize, "a jump is one byte");
    let instruction = |code: u32, k: u32, jt: u8| sock_filter { code: code as u16, jt, jf: 0, k };
    let jumps = (1..=(ALLOWED.len() + OLDER.len()) as u8).rev();
    let tests = (ALLOWED.iter().chain(OLDER).zip(jumps))
        .map(|(&call, jump)| instruction(BPF_JMP | BPF_JEQ, call as u32, jump));
    let skip = instruction(BPF_JMP | BPF_JA, 1, 0);
    let allow = instruction(BPF_RET, SECCOMP_RET_ALLOW, 0);

    // It comes after the check of the processor, and the tests go straight after it.
    let load_number = instruction(BPF_LD | BPF_W | BPF_ABS, 0, 0);
    let loaded = program.iter().position(|own| *own == load_number);
    let at = loaded.expect("a filter with rules loads the call's number") + 1;
    program.splice(at..at, tests.chain([skip, allow]));
    program
}

/// Unless Landlock keeps signals within the program, as from Linux 6.12, it may signal only itself.
pub(super) fn restrict(are_signals_scoped: bool) -> Result<(), seccompiler::Error> {
    const SOCKET_TYPE: c_int = 0xf;
    /// The owner of a file gets its signals. These set that.
    const F_SETOWN: c_int = 8;
    const F_SETOWN_EX: c_int = 15;
    let own = std::process::id() as c_int;
    let signals = if are_signals_scoped { Vec::new() } else { any_of(0, Eq, &[own])? };
    let keeps_owner =
        SeccompRule::new(vec![condition(1, Ne, F_SETOWN)?, condition(1, Ne, F_SETOWN_EX)?])?;
    let requests =
        [TCGETS, TIOCGWINSZ, FIONREAD, FIONBIO, FIOCLEX, FIONCLEX].map(|request| request as c_int);

    let conditional = BTreeMap::from([
        (SYS_openat, opening(2)?),
        #[cfg(target_arch = "x86_64")]
        (SYS_open, opening(1)?),
        (SYS_clone, any_of(0, bits(CLONE_NEWUSER | CLONE_PARENT), &[0])?),
        // Its other modes take room beyond the limit on a file's size.
        (SYS_fallocate, any_of(1, Eq, &[0])?),
        (SYS_fcntl, vec![keeps_owner]),
        (SYS_ioctl, any_of(1, Eq, &requests)?),
        (SYS_prlimit64, any_of(0, Eq, &[0, own])?),
        // A pair for datagrams could send to any socket that has a name.
        (SYS_socketpair, any_of(1, bits(SOCKET_TYPE), &[SOCK_STREAM, SOCK_SEQPACKET])?),
        (SYS_kill, signals.clone()),
        (SYS_tkill, signals.clone()),
        (SYS_tgkill, signals),
    ]);
    let refusal = SeccompAction::Errno(ENOSYS as u32);
    let filter = SeccompFilter::new(
        conditional,
        refusal,
        SeccompAction::Allow,
        std::env::consts::ARCH.try_into()?,
    )?;
    seccompiler::apply_filter(&with_allowed_calls(filter.try_into()?))
}
