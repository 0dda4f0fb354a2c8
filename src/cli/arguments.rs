//! Parsing the command line, with the path handling and the error tips that all commands share.

use std::{
    any::TypeId,
    path::{Path, PathBuf},
};

use clap::{
    Arg, Command, Parser,
    builder::{PathBufValueParser, TypedValueParser},
    error::{ContextKind, ContextValue, ErrorKind},
};

use super::error::ArgumentError;
use crate::{
    Result,
    files::{normalise_typography, resolve_path},
    parameter::parse_assignment,
};

/// The options that users mistake for `--set` keys.
const OPTION_NAMES: [&str; 5] = ["seed", "seeds", "threads", "simd", "out"];

/// Parses the process's arguments, or prints the error and exits with 2.
pub fn parse_arguments<T: Parser>() -> T {
    let mut command = resolve_path_arguments(T::command());
    if let Some(message) = std::env::args_os().find_map(|argument| describe_long_dash(argument.to_str()?)) {
        command.error(ErrorKind::UnknownArgument, message).exit();
    }
    let parsed = command.try_get_matches().and_then(|matches| T::from_arg_matches(&matches));
    parsed.unwrap_or_else(|error| add_quoting_tip(error).exit())
}

/// Applies [`parse_path`] to every path argument of `command` and its subcommands.
fn resolve_path_arguments(command: Command) -> Command {
    let set_path_parser = |argument: Arg| {
        let is_path = argument.get_value_parser().type_id() == TypeId::of::<PathBuf>();
        if is_path { argument.value_parser(PathBufValueParser::new().try_map(parse_path)) } else { argument }
    };
    command.mut_args(set_path_parser).mut_subcommands(resolve_path_arguments)
}

fn parse_path(path: PathBuf) -> Result<PathBuf> {
    let has_drive_letter =
        matches!(path.as_os_str().as_encoded_bytes(), [b'A'..=b'Z' | b'a'..=b'z', b':', b'\\' | b'/', ..]);
    if has_drive_letter && !cfg!(windows) && !path.exists() {
        return Err(ArgumentError::WindowsPath.into());
    }
    Ok(resolve_path(&path, Path::new("")))
}

/// Checks the form of one `--set`. Its key and value are checked by the settings that it applies to.
pub fn validate_assignment(text: &str) -> Result<String> {
    let (key, value) = parse_assignment(text)?;
    let key = key.to_lowercase();
    if OPTION_NAMES.contains(&key.as_str()) {
        return Err(ArgumentError::OptionAsSetting { key, value: value.to_owned() }.into());
    }
    Ok(text.to_owned())
}

/// A message if `argument` is an option whose hyphens a word processor has turned into a dash.
fn describe_long_dash(argument: &str) -> Option<String> {
    let normalised = normalise_typography(argument);
    let name = normalised.trim_start_matches('-');
    let has_long_dash = !argument.trim_start_matches('-').starts_with(|symbol: char| symbol.is_ascii());
    let is_option = normalised.starts_with('-') && name.starts_with(|symbol: char| symbol.is_ascii_lowercase());
    (has_long_dash && is_option && !Path::new(argument).exists())
        .then(|| format!("'{argument}' starts with a long dash; write --{name}, with two hyphens"))
}

/// Adds a tip about quotes to `error` if it reports an extra positional argument, which is usually the rest of a value
/// that contains spaces.
fn add_quoting_tip(mut error: clap::Error) -> clap::Error {
    let is_extra_positional = error.kind() == ErrorKind::UnknownArgument
        && matches!(error.get(ContextKind::InvalidArg), Some(ContextValue::String(word)) if !word.starts_with("--"));
    if is_extra_positional {
        let tip = "a value with spaces needs quotes, as in --set \"evolution.parsimony=1 / 600\"";
        error.insert(ContextKind::Suggested, ContextValue::StyledStrs(vec![tip.into()]));
    }
    error
}
