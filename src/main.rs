fn main() -> std::process::ExitCode {
    ruleswarm::run_command_line()
}
