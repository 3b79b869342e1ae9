//! Replays plans and networks against the rules. It shares no move logic with any search.
