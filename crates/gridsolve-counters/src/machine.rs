//! The puzzle: counters, their targets, and the buttons that raise them.

/// Why values do not make a machine.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{field}`: {cause}")]
pub struct MachineError {
    field: &'static str,
    pub(crate) cause: String,
}

impl MachineError {
    pub(crate) fn new(field: &'static str, cause: impl ToString) -> Self {
        Self { field, cause: cause.to_string() }
    }

    /// The field at fault, by the name that it has in a saved machine.
    pub fn field(&self) -> &'static str {
        self.field
    }
}

/// Counters that must end exactly on their targets, and buttons that raise them. Both count from 0.
///
/// It parses from, and prints as, a line such as `(0) (0,1) {70,3}`, which may open with a diagram such
/// as `[#.]`. The text has no start: it gives what is left to go. With the feature `serde`, a machine
/// is saved as the JSON object that the command reads.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Machine {
    target: Vec<u64>,
    /// Empty if all are 0.
    start: Vec<u64>,
    /// A row for each button.
    steps: Vec<u32>,
    name: Option<String>,
    #[cfg(feature = "serde")]
    pub(crate) meta: Option<gridsolve_stored::Meta>,
}

impl Machine {
    /// The most counters.
    pub const MAX_COUNTERS: usize = 64;
    /// The most buttons.
    pub const MAX_BUTTONS: usize = 128;
    /// The highest target or start.
    pub const MAX_TARGET: u64 = 1_000_000_000;
    /// The most that one press adds to one counter.
    pub const MAX_STEP: u32 = 1000;

    /// Each button lists the counters that it raises. One that is listed twice rises by two.
    ///
    /// # Errors
    /// If there are no counters, a button names one that is not there, or anything is past a limit.
    pub fn new(target: Vec<u64>, buttons: &[impl AsRef<[usize]>]) -> Result<Self, MachineError> {
        Self::admit(&target, buttons.len(), "buttons")?;
        let counters = target.len();
        let mut steps = vec![0u32; buttons.len() * counters];
        for (button, (row, listed)) in steps.chunks_mut(counters).zip(buttons).enumerate() {
            for &counter in listed.as_ref() {
                let step = row.get_mut(counter).ok_or_else(|| {
                    let cause = format!("button {button} names counter {counter}, but there are {counters} counters; both count from 0");
                    MachineError::new("buttons", cause)
                })?;
                *step = step.saturating_add(1);
            }
        }
        Self::of_steps(target, steps, "buttons")
    }

    /// Each button has a row, with how far it raises each counter.
    ///
    /// # Errors
    /// If there are no counters, a row is of another length, or anything is past a limit.
    pub fn from_matrix(target: Vec<u64>, rows: &[impl AsRef<[u32]>]) -> Result<Self, MachineError> {
        Self::admit(&target, rows.len(), "matrix")?;
        let counters = target.len();
        if let Some(at) = rows.iter().position(|row| row.as_ref().len() != counters) {
            let found = rows[at].as_ref().len();
            let advice = if rows.len() == counters {
                "; it has a row for each of those, so transpose it"
            } else {
                ""
            };
            let cause = format!(
                "row {} has {found} numbers, expected one for each of the {counters} counters{advice}",
                at + 1
            );
            return Err(MachineError::new("matrix", cause));
        }
        Self::of_steps(target, rows.iter().flat_map(AsRef::as_ref).copied().collect(), "matrix")
    }

    pub(crate) fn admit(
        target: &[u64],
        buttons: usize,
        field: &'static str,
    ) -> Result<(), MachineError> {
        if !(1..=Self::MAX_COUNTERS).contains(&target.len()) {
            let cause = format!("{} counters are outside the limit of 1 to 64", target.len());
            return Err(MachineError::new("target", cause));
        } else if buttons > Self::MAX_BUTTONS {
            return Err(MachineError::new(
                field,
                format!("{buttons} buttons are past the limit of 128"),
            ));
        }
        Self::admit_values(target, "target")
    }

    fn admit_values(values: &[u64], field: &'static str) -> Result<(), MachineError> {
        match values.iter().find(|&&value| value > Self::MAX_TARGET) {
            Some(value) => {
                Err(MachineError::new(field, format!("{value} is past the limit of 1,000,000,000")))
            }
            None => Ok(()),
        }
    }

    /// The target and the number of buttons must have been admitted.
    pub(crate) fn of_steps(
        target: Vec<u64>,
        steps: Vec<u32>,
        field: &'static str,
    ) -> Result<Self, MachineError> {
        if steps.iter().copied().fold(0, u32::max) > Self::MAX_STEP {
            return Err(MachineError::new(
                field,
                "a press raises a counter by more than the limit of 1,000",
            ));
        }
        Ok(Self {
            target,
            start: Vec::new(),
            steps,
            name: None,
            #[cfg(feature = "serde")]
            meta: None,
        })
    }

    /// The same machine with its counters at these values, and not at 0.
    ///
    /// # Errors
    /// If there is not one for each counter, or one is past the limit.
    pub fn with_start(self, mut start: Vec<u64>) -> Result<Self, MachineError> {
        if start.len() != self.counters() {
            let cause =
                format!("it has {} numbers, but the target has {}", start.len(), self.counters());
            return Err(MachineError::new("start", cause));
        }
        Self::admit_values(&start, "start")?;
        if start.iter().all(|&value| value == 0) {
            start.clear();
        }
        Ok(Self { start, ..self })
    }

    /// The same machine under a name.
    #[must_use]
    pub fn with_name(self, name: impl Into<String>) -> Self {
        Self { name: Some(name.into()), ..self }
    }

    /// Its name, if it has one.
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    /// The number of counters.
    #[inline]
    pub fn counters(&self) -> usize {
        self.target.len()
    }

    /// Where each counter must end.
    pub fn target(&self) -> &[u64] {
        &self.target
    }

    /// Where each counter begins, unless they all begin at 0.
    pub fn start(&self) -> Option<&[u64]> {
        (!self.start.is_empty()).then_some(&self.start)
    }

    /// For each button, how far it raises each counter.
    #[inline]
    pub fn buttons(&self) -> impl ExactSizeIterator<Item = &[u32]> + DoubleEndedIterator + Clone {
        self.steps.chunks_exact(self.counters())
    }

    /// How far each counter has to rise, which is negative if it begins too high.
    #[inline]
    pub(crate) fn rises(&self) -> impl Iterator<Item = i64> + Clone + '_ {
        let start = |counter| self.start.get(counter).map_or(0, |&start: &u64| start as i64);
        self.target.iter().enumerate().map(move |(counter, &target)| target as i64 - start(counter))
    }

    /// Each button as the list of its counters.
    pub(crate) fn listed(&self) -> impl Iterator<Item = Vec<usize>> + '_ {
        let repeated =
            |(counter, &steps): (usize, &u32)| std::iter::repeat_n(counter, steps as usize);
        self.buttons().map(move |row| row.iter().enumerate().flat_map(repeated).collect())
    }
}
