"""What the prompt asks for, read once. Prompts may be in English or Arabic. Cheap to import."""
