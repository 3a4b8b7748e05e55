//! `wallfall completions` and `wallfall man`, made from the same definitions as `--help`.

use std::io::Write;

use anyhow::Result;
use clap_complete::Shell;
use clap_mangen::Man;

use crate::io::output::{Content, Output};

#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  wallfall completions bash > ~/.local/share/bash-completion/completions/wallfall"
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
        let mut command = command.disable_help_subcommand(true);
        command.build();
        let mut page = Vec::new();
        let main = Man::new(command.clone());
        main.render_title(&mut page)?;
        main.render_name_section(&mut page)?;
        main.render_synopsis_section(&mut page)?;
        main.render_description_section(&mut page)?;
        for subcommand in command.get_subcommands() {
            // The help is already laid out. `\&` keeps a line's first character from being a request.
            let help = subcommand.clone().term_width(72).render_long_help().to_string();
            writeln!(page, ".SH {}\n.nf", subcommand.get_name().to_uppercase())?;
            for line in help.lines() {
                writeln!(
                    page,
                    "\\&{}",
                    line.replace('\\', "\\e").replace('-', "\\-").replace('\'', "\\(aq")
                )?;
            }
            writeln!(page, ".fi")?;
        }
        print(&page)
    }
}

fn print(text: &[u8]) -> Result<()> {
    let mut output = Output::open(None, Content::Text)?;
    output.write_all(text)?;
    output.commit()
}
