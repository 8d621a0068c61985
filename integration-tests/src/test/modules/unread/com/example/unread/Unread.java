package com.example.unread;

public class Unread {}
