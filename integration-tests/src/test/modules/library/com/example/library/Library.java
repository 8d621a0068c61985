package com.example.library;

public class Library {
    private static int secret = 7;

    public static void fail() {
        throw new IllegalStateException();
    }
}
