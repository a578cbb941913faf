#define NUMBER int
typedef NUMBER number;
typedef struct {
    char sign;
    int offsets[2];
} Settings;
