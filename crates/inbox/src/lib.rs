//! Reads what players send by mail. Internal: its API can change in any release.
