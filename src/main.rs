fn main() -> std::process::ExitCode {
    bivouac::cli::main()
}
