package com.example.library.model;

public class Model {
    private static int secret = 8;
}
