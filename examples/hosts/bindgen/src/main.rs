//! Does what `wasm-bindgen --target web --out-name game --remove-name-section WASM --out-dir FOLDER` does, at the version in the lock
//! file.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let [_, wasm, folder] = &std::env::args().collect::<Vec<_>>()[..] else {
        return Err("usage: bindgen WASM FOLDER".into());
    };
    Ok(wasm_bindgen_cli_support::Bindgen::new()
        .input_path(wasm)
        .out_name("game")
        .web(true)?
        .typescript(false)
        .remove_name_section(true)
        .omit_default_module_path(false)
        .generate(folder)?)
}
