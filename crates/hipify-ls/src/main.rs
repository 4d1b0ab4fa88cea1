fn main() -> std::process::ExitCode {
    hipify_ls::main()
}
