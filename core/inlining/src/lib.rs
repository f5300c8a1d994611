//! Attributes for the functions on which speed and size disagree. This is no stable interface.

use proc_macro::TokenStream;

/// `#[inline]` or `#[inline(always)]` under an operating system or in a browser, and
/// `#[inline(never)]` on bare metal.
///
/// A host wants the function inside its caller, where it gets the back end's instructions.
/// Firmware wants one copy of it in flash, and its locals out of the recursion's frames.
#[proc_macro_attribute]
#[expect(clippy::missing_panics_doc, reason = "the tokens are those that the compiler has parsed")]
pub fn inline_if_hosted(how: TokenStream, function: TokenStream) -> TokenStream {
    let hosted = if how.is_empty() { "inline".into() } else { format!("inline({how})") };
    let attributes = format!(
        r#"#[cfg_attr(target_os = "none", inline(never))]
           #[cfg_attr(not(target_os = "none"), {hosted})]"#
    );
    let attributes: TokenStream = attributes.parse().expect("these are two attributes");
    attributes.into_iter().chain(function).collect()
}

/// `#[inline(always)]`, but `#[inline(never)]` on a Cortex-M0: for a few instructions that are
/// needed in many places.
#[proc_macro_attribute]
#[expect(clippy::missing_panics_doc, reason = "the tokens are fixed")]
pub fn inline_if_roomy(_: TokenStream, function: TokenStream) -> TokenStream {
    let attributes = "#[cfg_attr(scarce_flash, inline(never))]
                      #[cfg_attr(not(scarce_flash), inline(always))]";
    let attributes: TokenStream = attributes.parse().expect("these are two attributes");
    attributes.into_iter().chain(function).collect()
}
