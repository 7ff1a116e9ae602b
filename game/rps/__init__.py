"""Rock-paper-scissors: matches, opponents, bot files, tournaments and export."""
