"""The village: people who plan their own days, and meet only through what they leave in the stores."""
