//! What several of the test programs share.

use arbory_compiler::Diagnostic;
use arbory_messages::assert_translated;

/// Every bad input of the tests also shows that no English leaks into what is said of it in Chinese.
#[track_caller]
pub fn assert_in_chinese(diagnostic: &Diagnostic, input: &str) {
    let related = diagnostic.related.iter().map(|(_, what)| what);
    for message in [&diagnostic.message, &diagnostic.help].into_iter().chain(related) {
        assert_translated(message, input);
    }
}
