fn main() -> std::process::ExitCode {
    tilefall::run()
}
