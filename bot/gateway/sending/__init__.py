"""From a reply to messages in Discord."""
