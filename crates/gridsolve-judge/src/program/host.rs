//! What all the programs of one command share: the limits, the confinement and the toolchains.

use std::cell::{OnceCell, RefCell};
use std::collections::HashMap;
use std::ffi::OsString;
use std::path::PathBuf;

use gridsolve_kit::judge::About;

use super::company::Conduct;
use super::confinement::Confinement;
use super::languages::{self, Language};
use super::outcome::Unbuilt;
use super::platform;
use super::running::Runner;
use super::scratch::Scratch;
use super::source::Source;
use super::toolchain::Toolchain;
use crate::Conditions;
use crate::Result;
use gridsolve_kit::Error;

/// For a source file. A command is the user's own, and has no limit unless one is given.
const USUAL_MEMORY: u64 = 1 << 30;

/// What is found out about a language when it is first needed.
#[derive(Default)]
pub(super) struct Known {
    toolchain: OnceCell<std::result::Result<Toolchain, Unbuilt>>,
    pub(super) works: OnceCell<std::result::Result<(), Unbuilt>>,
}

pub struct Host<'a> {
    pub conditions: &'a Conditions,
    pub(super) judge: About,
    /// A small input, on which a script shows whether it is a program.
    pub(super) sample: String,
    pub(super) conducts: RefCell<HashMap<PathBuf, Conduct>>,
    pub(super) runner: Runner,
    confinement: Option<Confinement>,
    languages: [Known; languages::ALL.len()],
    /// Holds nothing of any submission's.
    pub(super) scratch: Scratch,
}

impl<'a> Host<'a> {
    pub fn new(
        conditions: &'a Conditions,
        judge: About,
        sample: String,
        confinement: Option<Confinement>,
    ) -> Result<Self> {
        if conditions.memory_limit.is_some() && !platform::can_watch() {
            return Err(Error::new(
                "this system cannot enforce a --memory-limit, which needs Linux with /proc",
            ));
        }
        let languages = Default::default();
        Ok(Self {
            conditions,
            judge,
            sample,
            conducts: RefCell::default(),
            runner: Runner::new(conditions.stop.clone()),
            confinement,
            languages,
            scratch: Scratch::new()?,
        })
    }

    pub(super) fn is_confining(&self) -> bool {
        self.confinement.is_some()
    }

    pub(super) fn memory_limit_of_sources(&self) -> Option<u64> {
        self.conditions.memory_limit.or(platform::can_watch().then_some(USUAL_MEMORY))
    }

    /// What the judge's own compilers define.
    pub(super) fn symbols(&self) -> Vec<OsString> {
        let own = self.judge.is_baekjoons().then_some("BOJ");
        ["ONLINE_JUDGE"].into_iter().chain(own).map(OsString::from).collect()
    }

    /// The name of the input, if the source reads that file while it is built.
    pub(super) fn embedded_input(&self, source: &Source) -> Option<&'static str> {
        let embeds = source.language.embedding.iter().any(|word| source.text.contains(word));
        self.judge.input_file.filter(|_| embeds)
    }

    pub(super) fn known(&self, language: &Language) -> &Known {
        let place = languages::ALL.iter().position(|own| own.endings == language.endings);
        &self.languages[place.expect("every language is listed")]
    }

    pub(super) fn toolchain(
        &self,
        language: &Language,
    ) -> std::result::Result<&Toolchain, Unbuilt> {
        let find = || {
            let found = Toolchain::find(language, &self.runner, self.scratch.root())?;
            Ok(match &self.confinement {
                Some(confinement) => found.confined(confinement),
                None => found,
            })
        };
        self.known(language).toolchain.get_or_init(find).as_ref().map_err(Unbuilt::clone)
    }
}
