"""Exports of Discord, WhatsApp and Telegram chats."""
