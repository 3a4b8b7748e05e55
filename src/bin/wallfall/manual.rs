//! `wallfall completions` and `wallfall man`, made from the same definitions as `--help`.

use std::io::Write;

use anyhow::Result;
use clap_complete::Shell;
use clap_mangen::Man;

use crate::io::output::{Content, Output};

#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  source <(wallfall completions bash)\n  wallfall completions fish > ~/.config/fish/completions/wallfall.fish"
)]
pub struct Completions {
    /// The shell to complete in
    shell: Shell,
}

impl Completions {
    pub fn run(self, mut command: clap::Command) -> Result<()> {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut command, "wallfall", &mut script);
        print(&script)
    }
}

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  wallfall man > ~/.local/share/man/man1/wallfall.1")]
pub struct Manual {}

impl Manual {
    /// One page for everything, so that there is one file to install.
    pub fn run(self, command: clap::Command) -> Result<()> {
        // The page may be installed on another machine, so it does not name this one's kernel.
        let mut command = command.version(env!("CARGO_PKG_VERSION")).disable_help_subcommand(true);
        command.build();
        let mut page = Vec::new();
        let main = Man::new(command.clone());
        main.render_title(&mut page)?;
        main.render_name_section(&mut page)?;
        writeln!(page, ".SH SYNOPSIS\n{}", usage(&mut command))?;
        main.render_description_section(&mut page)?;
        for subcommand in command.get_subcommands_mut() {
            let about = subcommand.get_about().map(ToString::to_string).unwrap_or_default();
            let examples = subcommand.get_after_long_help().or(subcommand.get_after_help());
            let examples = examples.map(ToString::to_string).unwrap_or_default();
            let mut options = Vec::new();
            Man::new(subcommand.clone()).render_options_section(&mut options)?;
            let options = String::from_utf8(options)?.replace(".SH OPTIONS\n", "");
            writeln!(page, ".SH {}", subcommand.get_name().to_uppercase())?;
            writeln!(page, "{}\n.PP\n{}.", usage(subcommand), escaped(&about))?;
            writeln!(page, "{options}.PP\n.nf\n{}\n.fi", escaped(&examples))?;
        }
        print(&page)
    }
}

fn usage(command: &mut clap::Command) -> String {
    let usage = command.render_usage().to_string();
    let forms: Vec<&str> = usage.trim_start_matches("Usage:").lines().map(str::trim).collect();
    format!(".nf\n{}\n.fi", escaped(&forms.join("\n")))
}

/// `text` as roff. `\&` keeps a line's first character from being a request.
fn escaped(text: &str) -> String {
    let text = text.replace('\\', "\\e").replace('-', "\\-").replace('\'', "\\(aq");
    format!("\\&{}", text.replace('\n', "\n\\&"))
}

fn print(text: &[u8]) -> Result<()> {
    let mut output = Output::open(None, Content::Text)?;
    output.write_all(text)?;
    output.commit()
}
