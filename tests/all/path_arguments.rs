//! Built-in names against paths, `~`, Windows paths, and inputs that share a name.

use crate::{
    program::{CommandOutput, TestDirectory, copy_directory},
    released_files::create_directory_with_samples,
};

#[test]
fn bare_name_selects_built_in_with_warning() {
    let directory = create_directory_with_samples();
    copy_directory(&directory.get_path("town"), &directory.get_path("harbour"));
    directory.write_file("paper", "Swarm(mav: (count: 2))");
    directory.write_file("resq", "");
    for (arguments, name) in [
        ("city harbour", "harbour"),
        ("evolve paper --set evolution.generations=1", "paper"),
        ("score --rule '11111111 fly 0' --trials 1 --scene paper", "paper"),
        ("rescue run town --dispatcher resq", "resq"),
    ] {
        let output = directory.run_command(arguments);
        assert!(output.exit_code == Some(0) && output.stderr.contains(&format!("./{name}")), "{}", output.stderr);
    }
    assert_eq!(
        [&directory.get_json("city harbour")["civilians"], &directory.get_json("city ./harbour")["civilians"]],
        [76, 6]
    );
    assert_eq!(
        directory.get_json("score --rule '11111111 fly 0' --trials 1 --scene ./paper")["scene"]["mav"]["count"],
        2
    );
}

#[test]
fn score_accepts_run_directory_named_like_scene() {
    let directory = TestDirectory::new();
    let evolved = directory.get_json("evolve obstacles --set evolution.generations=1 --out obstacles");
    assert_eq!(directory.get_json("score obstacles --trials 400")["score"], evolved["fresh_score"]);
}

#[cfg(unix)]
#[test]
fn path_arguments_resolve_tilde_and_backslashes() {
    let directory = create_directory_with_samples();
    let mut command = directory.create_command("evolve --set evolution.generations=1 --out=~/lean");
    assert_eq!(CommandOutput::capture_from(command.env("HOME", directory.get_path("user"))).exit_code, Some(0));
    assert!(directory.get_path("user/lean/run.ron").exists() && !directory.get_path("~").exists());

    directory.get_stdout(r"score 'user\lean\champion.ron' --trials 1");
    directory.get_stdout(r"rescue run '.\town' --dispatcher '.\rate-0.1'");
    directory.assert_refused(r"evolve --out 'C:\runs\lean'", "Windows path");
}

#[test]
fn training_disambiguates_equal_city_names() {
    let directory = create_directory_with_samples();
    for day in ["day1", "day2"] {
        copy_directory(&directory.get_path("town"), &directory.get_path(day).join("town"));
    }
    let train = "rescue train day1/town day2/town --out both.ron";
    directory.get_stdout(&format!("{train} --episodes 2 --set validation_seeds=1"));
    let report = directory.get_json(&format!("{train} --episodes 3 --resume"));
    assert_eq!([&report["cities"][0][0], &report["cities"][1][0]], ["day1/town", "day2/town"]);
}
