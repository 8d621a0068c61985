module unread {
    exports com.example.unread;
}
