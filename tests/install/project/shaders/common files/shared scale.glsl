const float scale = 2.0;
