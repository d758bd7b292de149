//! The files of a problem package in the Kattis format, beside its tests.

/// What is particular to one problem. The programs are in C++, and need nothing of gridsolve.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[doc(hidden)]
pub struct Package {
    /// The problem's name.
    pub title: &'static str,
    /// Its statement, in LaTeX.
    pub statement: &'static str,
    /// The program that accepts only valid inputs, to the byte.
    pub validator: &'static str,
    /// A right solution.
    pub accepted: &'static str,
    /// A likely mistake, in three parts between lines of `---`: the comment that opens the wrong
    /// solution, some lines of the right one, and what stands in their place.
    pub(crate) mistake: &'static str,
}

/// The package of a judge from `packages/`, with the solutions of another folder there.
macro_rules! package {
    (@file $folder:literal, $name:literal) => {
        include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/packages/", $folder, "/", $name))
    };
    ($title:literal, $judge:literal, $solutions:literal) => {
        $crate::judge::Package {
            title: $title,
            statement: package!(@file $judge, "statement.tex"),
            validator: concat!(package!(@file ".", "strict.h"), package!(@file $judge, "validate.cpp")),
            accepted: package!(@file $solutions, "accepted.cpp"),
            mistake: package!(@file $solutions, "mistake.txt"),
        }
    };
}
pub(crate) use package;

impl Package {
    /// Each file's path in the package, with its text.
    pub fn files(&self) -> Vec<(&'static str, String)> {
        let title = self.title;
        vec![
            ("problem.yaml", format!("name: {title}\nsource: gridsolve\nvalidation: default\n")),
            (
                "problem_statement/problem.en.tex",
                format!("\\problemname{{{title}}}\n\n{}", self.statement),
            ),
            ("input_validators/validate.cpp", self.validator.into()),
            ("submissions/accepted/accepted.cpp", self.accepted.into()),
            ("submissions/wrong_answer/wrong.cpp", self.wrong()),
        ]
    }

    fn wrong(&self) -> String {
        let parts: Vec<&str> = self.mistake.split("---\n").collect();
        let [comment, right, wrong] = parts[..] else { unreachable!("a mistake has three parts") };
        let (_, code) = self.accepted.split_once('\n').expect("a comment opens the solution");
        assert!(code.contains(right), "the solution has the lines that the mistake changes");
        comment.to_owned() + &code.replacen(right, wrong, 1)
    }
}
