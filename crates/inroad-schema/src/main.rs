//! Rewrites the files that follow from the declared keys.

fn main() -> std::io::Result<()> {
    for (path, content) in inroad_schema::stale_files()? {
        std::fs::write(&path, content)?;
        println!("Wrote {}", path.display());
    }
    Ok(())
}
