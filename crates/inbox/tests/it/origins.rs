//! Who wrote, and whether it was a person.

use turnpike_inbox::{Mail, Origin};

use crate::support::{BLOCK, message, multipart};

fn with_header(header: &str) -> Mail {
    Mail::parse(&[header.as_bytes(), b"\r\n", &message("text/plain", BLOCK)].concat()).unwrap()
}

fn report(kind: &str, fields: &str) -> Origin {
    let parts = [("text/plain", "A report."), (&*format!("message/{kind}"), fields)];
    Mail::parse(&multipart(&format!("report; report-type={kind}"), &parts)).unwrap().origin
}

#[test]
fn automatic_replies_and_read_receipts_are_no_people() {
    for header in ["Auto-Submitted: auto-replied", "Precedence: bulk", "X-Autoreply: yes", "Return-Path: <>"] {
        assert_eq!(with_header(header).origin, Origin::Automatic, "{header}");
    }
    assert_eq!(report("disposition-notification", "Disposition: manual-action; displayed"), Origin::Automatic);
    assert_eq!(with_header("Auto-Submitted: no").origin, Origin::Person);
}

#[test]
fn only_a_report_of_failure_is_a_bounce() {
    let status = |action| {
        format!(
            "Reporting-MTA: dns; mx\r\n\r\nFinal-Recipient: rfc822; blue@example.org\r\nAction: {action}\r\nStatus: 5.1.1"
        )
    };
    for action in ["delivered", "delayed"] {
        assert_eq!(report("delivery-status", &status(action)), Origin::Automatic);
    }
    let Origin::Bounce(bounce) = report("delivery-status", &status("failed")) else { panic!("no bounce") };
    assert_eq!(bounce.recipient.as_deref(), Some("blue@example.org"));
}

#[test]
fn the_token_comes_from_the_address_and_else_from_the_thread() {
    let (first, second) = ("a".repeat(32), "b".repeat(32));
    let mail = with_header(&format!("To: gm+{first}@example.org\r\nReferences: <{second}@example.org>"));
    assert_eq!(mail.tokens, [first, second]);
}

#[test]
fn a_relay_does_not_make_a_message_another() {
    assert_eq!(with_header("Received: by one").identity, with_header("Received: by another").identity);
}
