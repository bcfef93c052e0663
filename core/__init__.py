"""Everything TeaScout does, with no Qt."""
