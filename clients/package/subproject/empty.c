/* The source of each library that exists only so that a project can name it. C forbids a file with no declaration. */
typedef int Empty;
