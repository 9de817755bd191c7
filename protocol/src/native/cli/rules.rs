//! The flags that choose a variant and its house rules, shared by the subcommands.

use crate::native::files::{self, FileError};
use astragal_engine::{HouseRule, Rules, ValueKind, Variant};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Arg, ArgMatches, Command};
use heck::ToKebabCase;
use std::path::PathBuf;

/// `--variant`, a flag for each house rule, and `--sheets`. Use it with `#[command(flatten)]`.
#[derive(Clone, Debug, Default, PartialEq, Eq, clap::Args)]
#[command(about = None, long_about = None)]
pub struct RulesArgs {
    /// The game to play
    #[arg(long, ignore_case = true, value_parser = variants())]
    pub variant: Option<Variant>,

    #[command(flatten)]
    house: HouseArgs,

    /// Trickster: a folder of further warband sheets
    #[arg(long, value_name = "FOLDER", help_heading = HEADING)]
    #[arg(value_hint = clap::ValueHint::DirPath)]
    pub sheets: Option<PathBuf>,
}

const HEADING: &str = "House rules";

impl RulesArgs {
    /// The rules asked for, with `default` as the variant if none was named.
    pub fn rules(&self, default: Variant) -> anyhow::Result<Rules> {
        let mut rules = Rules::new(self.variant.unwrap_or(default));
        if let Some(folder) = &self.sheets {
            files::load_sheets(&mut rules, folder)?;
            if files::sheet_files(folder)?.is_empty() {
                let cause = "the folder holds no sheet; a sheet's file name ends in .toml";
                eprintln!("warning: {}", FileError::new(folder, cause));
            }
        }
        for (rule, value) in &self.house.0 {
            rules.set(*rule, value)?;
        }
        Ok(rules)
    }
}

/// Reads a variant's name, and offers the names to `--help` and to completions.
pub fn variants() -> impl TypedValueParser<Value = Variant> {
    let names = Variant::ALL.iter().map(|variant| variant.name());
    PossibleValuesParser::new(names).try_map(|name| name.parse::<Variant>())
}

/// The house rules that were given, as the protocol spells their values.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct HouseArgs(Vec<(HouseRule, String)>);

impl clap::Args for HouseArgs {
    fn augment_args(command: Command) -> Command {
        command.args(HouseRule::ALL.iter().copied().map(flag))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl clap::FromArgMatches for HouseArgs {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let given = |&rule: &HouseRule| Some((rule, matches.get_one(rule.name()).cloned()?));
        Ok(Self(HouseRule::ALL.iter().filter_map(given).collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|more| self.0.extend(more.0))
    }
}

/// A rule's flag: `--draw-clock` for `DrawClock`.
fn flag(rule: HouseRule) -> Arg {
    let flag = Arg::new(rule.name()).long(rule.name().to_kebab_case()).ignore_case(true);
    let flag = flag.help(help(rule)).help_heading(HEADING);
    let listed = PossibleValuesParser::new(rule.values().iter().copied());
    let checked = move |value: &str| {
        let mut rules = Rules::new(Variant::default());
        rules.set(rule, value).map(|()| rules.get(rule))
    };
    match rule.kind() {
        ValueKind::Switch => flag
            .value_name("BOOL")
            .value_parser(listed)
            .num_args(0..=1)
            .default_missing_value("true")
            .require_equals(true),
        ValueKind::Words(_) => flag.value_name("WORD").value_parser(listed),
        ValueKind::NumberUpTo(_) => flag.value_name("N").value_parser(checked),
        // Names can be checked only once the sheets are read.
        ValueKind::Names => flag.value_name("NAMES"),
        _ => flag.value_name("LIST").value_parser(checked),
    }
}

/// `What must be captured to win (battle) [default: all]`
fn help(rule: HouseRule) -> String {
    let variants = Variant::ALL.iter().filter(|&&variant| rule.applies_to(variant));
    let variants: Vec<&str> = variants.map(|variant| variant.name()).collect();
    let (summary, default) = (rule.summary(), Rules::new(Variant::default()).get(rule));
    let default = if default.is_empty() { default } else { format!(" [default: {default}]") };
    format!("{} ({}){default}", summary.trim_end_matches('.'), variants.join(", "))
}
