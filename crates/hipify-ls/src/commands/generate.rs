//! `hipify-ls generate`, for packagers.

use crate::args::Generate;
use crate::{Status, terminal};

pub fn run(what: &Generate) -> anyhow::Result<Status> {
    let mut text = Vec::new();
    match what {
        Generate::Completions { shell } => {
            clap_complete::generate(*shell, &mut crate::command(), "hipify-ls", &mut text);
        }
        Generate::Man => manual(&mut text)?,
        Generate::Schema => text = format!("{:#}\n", hipify_workspace::Config::schema()).into_bytes(),
    }
    terminal::print(|out| out.write_all(&text))?;
    Ok(Status::Done)
}

/// One page, with a section for each subcommand.
fn manual(out: &mut Vec<u8>) -> std::io::Result<()> {
    let mut command = crate::command().disable_help_subcommand(true);
    command.build();
    let page = clap_mangen::Man::new(command.clone());
    page.render_title(out)?;
    page.render_name_section(out)?;
    page.render_synopsis_section(out)?;
    page.render_description_section(out)?;
    for subcommand in command.get_subcommands_mut().filter(|subcommand| !subcommand.is_hide_set()) {
        let title = format!("hipify-ls {}", subcommand.get_name());
        let help = subcommand.render_long_help().to_string();
        let mut section = clap_mangen::roff::Roff::new();
        section.control("SH", [title.as_str()]).control("nf", []);
        section.text([clap_mangen::roff::roman(help)]).control("fi", []);
        out.extend_from_slice(section.to_roff().as_bytes());
    }
    page.render_extra_section(out)
}
