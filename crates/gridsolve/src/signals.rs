//! Ctrl-C, and every other signal that would end the process at a bad moment.

use std::io;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, LazyLock, Once};

use signal_hook::{consts, flag};

static HAPPENED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);
static IS_FATAL: LazyLock<Arc<AtomicBool>> = LazyLock::new(|| Arc::new(true.into()));

/// While this lives, those signals set a flag. Afterwards they end the process again.
pub struct Interrupt {
    was_fatal: bool,
}

impl Interrupt {
    pub fn catch() -> io::Result<Self> {
        static REGISTERED: Once = Once::new();
        let mut registered = Ok(());
        REGISTERED.call_once(|| registered = register());
        registered.map(|()| Self::catch_again())
    }

    /// Like [`Interrupt::catch`], once that has worked. It costs next to nothing.
    #[inline]
    pub fn catch_again() -> Self {
        // Only the main thread changes it, so this needs no locked instruction.
        let was_fatal = IS_FATAL.load(Relaxed);
        IS_FATAL.store(false, Relaxed);
        Self { was_fatal }
    }

    pub fn flag(&self) -> Arc<AtomicBool> {
        HAPPENED.clone()
    }
}

impl Drop for Interrupt {
    fn drop(&mut self) {
        IS_FATAL.store(self.was_fatal, Relaxed);
    }
}

fn register() -> io::Result<()> {
    #[cfg(unix)]
    let others = {
        use consts::{SIGALRM, SIGHUP, SIGPROF, SIGUSR1, SIGUSR2, SIGVTALRM, SIGXCPU};
        // An oversized file then fails to be written, so that it can be removed.
        flag::register(consts::SIGXFSZ, Arc::default())?;
        [SIGHUP, SIGUSR1, SIGUSR2, SIGALRM, SIGVTALRM, SIGPROF, SIGXCPU]
            .into_iter()
            .filter(|&signal| !crate::system::is_ignored(signal))
    };
    #[cfg(not(unix))]
    let others = [];
    consts::TERM_SIGNALS.iter().copied().chain(others).try_for_each(|signal| {
        flag::register_conditional_default(signal, IS_FATAL.clone())?;
        flag::register(signal, HAPPENED.clone()).map(drop)
    })
}
