//! What mail programs do to text.

use turnpike_inbox::{LARGEST_MESSAGE, Mail};

use crate::support::{BLOCK, Seat, message, multipart, quoted};

#[test]
fn a_reply_may_be_above_or_below_a_quote_with_or_without_marks() {
    let seat = Seat::new();
    let (marked, outlook) =
        (quoted(&seat.template()), format!("-----Original Message-----\nFrom: GM\n\n{}", seat.template()));
    for text in [
        format!("{BLOCK}\n{marked}"),
        format!("On Monday the GM wrote:\n{marked}\n{BLOCK}"),
        format!("{BLOCK}\n{outlook}"),
    ] {
        seat.assert_accepts(&message("text/plain", text), BLOCK);
    }
}

#[test]
fn html_alone_may_have_a_div_for_each_line() {
    let divs =
        |text: &str| text.lines().map(|line| format!("<div>{}</div>", line.replace(' ', "&nbsp;"))).collect::<String>();
    let html = format!(
        "<body>{}<div><br></div><blockquote>{}</blockquote></body>",
        divs(BLOCK),
        divs("ORDERS long-road 3\nr5 patrol\nEND")
    );
    Seat::new().assert_accepts(&message("text/html", html), BLOCK);
}

#[test]
fn flowed_lines_are_joined() {
    let flowed = "ORDERS long-road 3\r\nr1 move to \r\nWestbridge\r\nr2 patrol\r\nEND\r\n";
    Seat::new().assert_accepts(&message("text/plain; format=flowed", flowed), BLOCK);
}

#[test]
fn the_template_is_too_narrow_to_be_wrapped() {
    assert!(Seat::new().template().lines().all(|line| line.chars().count() < 60));
}

#[test]
fn a_phone_may_curl_quotes_and_add_capitals_dashes_and_odd_spaces() {
    let typed = "Orders long\u{2013}road 3\nR1 move\u{a0}to \u{201c}King\u{2019}s Lynn\u{201d}.\nEnd\n";
    Seat::new().assert_accepts(&message("text/plain; charset=utf-8", typed), "r1 move to 2");
}

#[test]
fn a_legacy_charset_is_decoded() {
    let latin = b"ORDERS long-road 3\r\nr1 move to M\xfchlbach\r\nEND\r\n";
    Seat::new().assert_accepts(&message("text/plain; charset=iso-8859-1", latin), "r1 move to 4");
}

#[test]
fn a_body_may_be_split_round_an_attachment_with_a_mark_in_each_part() {
    let (text, picture) = ("text/plain; charset=utf-8", "image/png\r\nContent-Disposition: inline; filename=plan.png");
    let parts = [
        (text, "\u{feff}ORDERS long-road 3\nr1 move to Westbridge"),
        (picture, "PNG"),
        (text, "\u{feff}r2 patrol\nEND"),
    ];
    Seat::new().assert_accepts(&multipart("mixed", &parts), BLOCK);
}

#[test]
fn a_signature_needs_no_delimiter() {
    for text in
        [format!("{BLOCK}Sent from my phone"), "r1 move to Westbridge\nr2 patrol\n\nSent from my phone".to_owned()]
    {
        Seat::new().assert_accepts(&message("text/plain", text), BLOCK);
    }
}

#[test]
fn a_message_past_the_limit_still_has_a_sender_to_tell() {
    let mail = Mail::parse(&message("text/plain", "x".repeat(LARGEST_MESSAGE))).unwrap();
    assert_eq!(mail.from.as_deref(), Some("red@example.org"));
    assert!(mail.body.unwrap_err().to_string().contains("larger than"));
}
