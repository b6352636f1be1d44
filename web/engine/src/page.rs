//! The calls between the module and the script that runs it.
#![allow(unsafe_code)]

#[link(wasm_import_module = "quader")]
unsafe extern "C" {
    /// Copies the request to `start`, where there must be room for it.
    fn receive(start: *mut u8);
    /// Reads a message, and gives 0 to stop the search.
    fn deliver(start: *const u8, length: usize) -> u32;
    /// Reads the next bytes of the file that goes with the answer.
    fn attach(start: *const u8, length: usize);
}

/// Adds to the file that goes with the answer.
pub fn send_file(bytes: &[u8]) {
    // SAFETY: The script only reads these bytes, and only during the call.
    unsafe { attach(bytes.as_ptr(), bytes.len()) }
}

/// Gives whether the search is to go on.
pub fn send(message: &str) -> bool {
    // SAFETY: The script only reads these bytes, and only during the call.
    unsafe { deliver(message.as_ptr(), message.len()) != 0 }
}

/// Answers the request of `length` bytes that the script holds ready.
// SAFETY: No other symbol of the module has this name.
#[unsafe(no_mangle)]
extern "C" fn run(length: usize) {
    let mut request = vec![0; length];
    // SAFETY: The script writes `length` bytes, for which there is room.
    unsafe { receive(request.as_mut_ptr()) };
    crate::respond(&request);
}
