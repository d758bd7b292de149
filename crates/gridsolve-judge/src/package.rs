//! The files of a problem package in the Kattis format, beside its tests.

/// What is particular to one problem. The programs are in C++, and need nothing of gridsolve.
#[derive(Clone, Copy, Debug)]
pub struct Package {
    /// The problem's name.
    title: &'static str,
    /// Its statement, in LaTeX.
    statement: &'static str,
    /// The program that accepts only valid inputs, to the byte.
    validator: &'static str,
    /// A right solution.
    accepted: &'static str,
    /// A likely mistake, in three parts between lines of `---`: the comment that opens the wrong
    /// solution, some lines of the right one, and what stands in their place.
    mistake: &'static str,
}

/// The package of a judge from `packages/`, with the solutions of another folder there.
macro_rules! package {
    (@file $folder:literal, $name:literal) => {
        include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/packages/", $folder, "/", $name))
    };
    ($title:literal, $judge:literal, $solutions:literal) => {
        Package {
            title: $title,
            statement: package!(@file $judge, "statement.tex"),
            validator: concat!(package!(@file ".", "strict.h"), package!(@file $judge, "validate.cpp")),
            accepted: package!(@file $solutions, "accepted.cpp"),
            mistake: package!(@file $solutions, "mistake.txt"),
        }
    };
}

/// DOMjudge gives a problem 10 s unless it is told.
const TIME_LIMIT_SECONDS: u32 = 3;

impl Package {
    /// The package of the judge of this name, if it has one.
    pub fn of(judge: &str) -> Option<Self> {
        Some(match judge {
            "15898" => package!("The Atelier", "15898", "15898"),
            "17085" => package!("Two Crosses", "17085", "17085"),
            "14927" => package!("Lights Out", "14927", "lights"),
            "14939" => package!("Lights Out on Ten by Ten", "14939", "lights"),
            _ => return None,
        })
    }

    /// Each file's path in the package, with its text.
    pub fn files(&self) -> Vec<(&'static str, String)> {
        let title = self.title;
        vec![
            ("problem.yaml", format!("name: {title}\nsource: gridsolve\nvalidation: default\n")),
            (
                "problem_statement/problem.en.tex",
                format!("\\problemname{{{title}}}\n\n{}", self.statement),
            ),
            ("problem.txt", format!("{title}\n\n{}", self.plain_statement())),
            ("domjudge-problem.ini", format!("timelimit = {TIME_LIMIT_SECONDS}\n")),
            ("input_validators/validate.cpp", self.validator.into()),
            ("submissions/accepted/accepted.cpp", self.accepted.into()),
            ("submissions/wrong_answer/wrong.cpp", self.wrong()),
        ]
    }

    /// For DOMjudge, which takes no LaTeX. The statements use only these few commands.
    fn plain_statement(&self) -> String {
        let signs = [(r" \times ", "x"), (r"\le", "<="), (r"\ge", ">="), (r"\#", "#")];
        let markup = [r"\section*{", r"\texttt{", "}", "$"].map(|markup| (markup, ""));
        signs
            .iter()
            .chain(&markup)
            .fold(self.statement.into(), |text: String, (latex, plain)| text.replace(latex, plain))
    }

    fn wrong(&self) -> String {
        let parts: Vec<&str> = self.mistake.split("---\n").collect();
        let [comment, right, wrong] = parts[..] else { unreachable!("a mistake has three parts") };
        let (_, code) = self.accepted.split_once('\n').expect("a comment opens the solution");
        assert!(code.contains(right), "the solution has the lines that the mistake changes");
        comment.to_owned() + &code.replacen(right, wrong, 1)
    }
}
