//! The compilers and runners, and how each is asked where it is.

pub(super) struct Tool {
    pub(super) name: &'static str,
    /// The variable that names another command for it.
    pub(super) chooser: Option<&'static str>,
    /// Its other names, in the order in which they are tried.
    pub(super) aliases: &'static [&'static str],
    /// The arguments that make it print its own file or its home, and then any folders of libraries.
    pub(super) inquiry: &'static [&'static str],
    /// What stands before each of those paths on its line.
    pub(super) label: &'static str,
    /// The variables that it needs, each a list of folders.
    pub(super) variables: &'static [&'static str],
}

const fn plain(name: &'static str) -> Tool {
    Tool { name, chooser: None, aliases: &[], inquiry: &[], label: "", variables: &[] }
}

pub(super) const GCC: Tool = Tool {
    chooser: Some("CC"),
    variables: &["CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH", "LIBRARY_PATH"],
    ..plain("gcc")
};
pub(super) const GXX: Tool = Tool { name: "g++", chooser: Some("CXX"), ..GCC };
/// Rust links with it.
pub(super) const CC: Tool = Tool { name: "cc", chooser: None, ..GCC };
pub(super) const RUSTC: Tool = Tool { inquiry: &["--print", "sysroot"], ..plain("rustc") };
pub(super) const GO: Tool =
    Tool { inquiry: &["env", "GOROOT"], variables: &["GOROOT"], ..plain("go") };
pub(super) const JAVA: Tool = Tool {
    inquiry: &["-XshowSettings:properties", "-version"],
    label: "java.home = ",
    ..plain("java")
};
pub(super) const JAVAC: Tool =
    Tool { name: "javac", inquiry: &["-J-XshowSettings:properties", "-version"], ..JAVA };
pub(super) const KOTLINC: Tool = plain("kotlinc");
pub(super) const PYTHON: Tool = Tool {
    chooser: Some("PYTHON"),
    aliases: &["python", "py"],
    inquiry: &["-c", r"import sys; print(sys.executable, *sys.path, sep='\n')"],
    variables: &["PYTHONPATH", "PYTHONHOME"],
    ..plain("python3")
};
pub(super) const NODE: Tool = Tool {
    inquiry: &["-p", r"[process.execPath, ...require('module').globalPaths].join('\n')"],
    variables: &["NODE_PATH"],
    ..plain("node")
};
